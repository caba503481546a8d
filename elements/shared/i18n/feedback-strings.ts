/** The English strings of the comment on a rating. */
export const feedbackStrings = {
  addComment: 'Add a comment',
  editComment: 'Edit your comment',
  comment: 'Comment',
  commentPlaceholder: 'Tell us more (optional)',
  sendComment: 'Send feedback',
};
