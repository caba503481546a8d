import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** Some packages ship a copy of another's files, which falls under their own notice. */
function installedPackage(folder) {
  return existsSync(join(folder, 'package.json')) ? folder : folder.replace(/\/dist\/.*/, '');
}

function noticeOf(folder) {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice)(\.|$)/i.test(file));
  const texts = files.map((file) => readFileSync(join(folder, file), 'utf8').trim());
  return [`${name} ${version}${license ? ` (${license})` : ''}`, ...texts].join('\n\n');
}

/** The licences of the packages whose code is in these chunks. */
export function licensesOf(chunks) {
  const folders = chunks
    .flatMap((chunk) => chunk.moduleIds)
    .flatMap((id) => /^[^\0]*node_modules\/(@[^/]+\/)?[^/]+/.exec(id.replaceAll('\\', '/'))?.[0] ?? [])
    .map(installedPackage);
  return `${[...new Set([...new Set(folders)].map(noticeOf))].sort().join(`\n\n${'-'.repeat(80)}\n\n`)}\n`;
}
