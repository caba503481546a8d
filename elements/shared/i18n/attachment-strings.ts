/** The English strings of the composer's list of files. */
export const attachmentStrings = {
  retryFile: 'Retry {name}',
  showAsText: 'Turn {name} back into text',
  pastedText: 'Pasted text',
  uploading: 'Uploading…',
  uploadFailed: '{name} was not uploaded. {cause}',
  fileAttached: '{name} is attached.',
  filesFailed: 'Retry or remove the failed file.',
  wrongType: '{name} is not an accepted type ({accept}).',
  tooLarge: '{name} is larger than {size}.',
  tooMany: '{name} is over the file limit ({max}).',
  isFolder: '{name} is a folder.',
  emptyFile: '{name} is empty.',
  moreRefused: { one: '{count} more file was not attached.', other: '{count} more files were not attached.' },
};
