// npm runs this before it packs the project, and when it installs it from a folder or a git URL.
import { buildIfNeeded, installIfNeeded } from './setup/project.js';
import { root, say } from './setup/tools.js';

const { npm_config_global: global, npm_config_install_links: copies } = process.env;

// npm would link the command to this temporary clone, delete the clone, and report success.
if (global === 'true' && copies !== 'true' && /_cacache.tmp.git-clone/.test(root)) {
  say('a global install from a git URL needs a flag: npm install -g --install-links URL');
  process.exit(1);
}
installIfNeeded();
buildIfNeeded();
