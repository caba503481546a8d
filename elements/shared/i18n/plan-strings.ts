/** The English strings of the plan. */
export const planStrings = {
  plan: 'Plan',
  planProgress: '{done} of {count} done',
  planInProgress: 'In progress',
};
