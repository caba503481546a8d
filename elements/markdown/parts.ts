/** The CSS parts of `<ghost-markdown>`, for `exportparts`. */
export const markdownParts =
  'paragraph,heading,link,list,quote,alert,inline-code,code-block,code-header,code,copy-button,table,image,image-placeholder,math,diagram,footnotes,notice';
