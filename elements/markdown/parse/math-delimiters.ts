/** The environments that are math without any delimiters around them. */
export const ENVIRONMENT = String.raw`(?:align(?:ed)?(?:at)?|equation|eqnarray|gather(?:ed)?|multline|split|[dr]?cases|[pbBvV]?matrix|array)\*?`;
/** Each opener of display math, and each closer. */
export const DISPLAY_DELIMITER = String.raw`\$\$+|\\[[\]]|\\(?:begin|end)\{${ENVIRONMENT}\}`;

export const closerOf = (opener: string) => opener.replace('[', ']').replace('(', ')').replace('begin', 'end');
