/** The English strings of Markdown's rich syntax. */
export const markdownStrings = {
  code: 'Code',
  copyCode: 'Copy code',
  copyTable: 'Copy table',
  table: 'Table',
  footnotes: 'Footnotes',
  backToText: 'Back to the text',
  alertNote: 'Note',
  alertTip: 'Tip',
  alertImportant: 'Important',
  alertWarning: 'Warning',
  alertCaution: 'Caution',
  diagram: 'Diagram',
};
