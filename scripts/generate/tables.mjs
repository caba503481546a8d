const oneLine = (text = '') => text.replace(/\s*\n\s*/g, ' ');

export const code = (text) => (text ? (text.includes('`') ? `\`\` ${text} \`\`` : `\`${text}\``) : '');

/** A Markdown table, or an empty list if there are no rows. */
export function table(headings, rows) {
  const line = (cells) => `| ${cells.map((cell) => oneLine(cell).replaceAll('|', '\\|')).join(' | ')} |`;
  return rows.length ? [line(headings), `|${'---|'.repeat(headings.length)}`, ...rows.map(line)].join('\n') : [];
}

export const page = (blocks) => `${blocks.flat(Infinity).join('\n\n')}\n`;
