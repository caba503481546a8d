// Installs the engines that the tests need and the machine lacks. No engine is ever skipped.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { ENGINES, findBrowser } from './find.mjs';

const DEBIAN_PACKAGES = { chromium: 'chromium', firefox: 'firefox-esr', webkit: 'webkit2gtk-driver xvfb' };
const missing = () => ENGINES.filter((engine) => !findBrowser(engine));

const wanted = missing();
if (wanted.length) {
  const debian = existsSync('/etc/os-release') && /^ID=debian$/m.test(readFileSync('/etc/os-release', 'utf8'));
  const apt = debian && process.getuid?.() === 0;
  const command = apt
    ? `apt-get update && apt-get install -y ${wanted.map((engine) => DEBIAN_PACKAGES[engine]).join(' ')}`
    : `npx playwright install ${wanted.join(' ')}`;
  console.log(`Installing ${wanted.join(', ')}: ${command}`);
  spawnSync(command, { shell: true, stdio: 'inherit', env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } });
  if (missing().length) {
    const remedy = apt ? command : `npx playwright install --with-deps ${missing().join(' ')}`;
    console.error(`\nCould not install ${missing().join(', ')}. Run this, then the tests again:\n\n  ${remedy}\n`);
    process.exit(1);
  }
}
