/** The CSS parts of `<ghost-composer>`, for `exportparts`. */
export const composerParts =
  'composer,input,send,stop,enqueue,queue,queued,attach,attachments,attachment,menu,option,mention,quote,dictate,notice';
