import { execFile } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { promisify } from 'node:util';
import { expect } from 'chai';
import { createProgram } from '#dist/cli/commands/program.js';
import { reference } from '../../scripts/generate/reference.js';
import { useCli } from '../support/cli.js';
import { pages, read, root } from './pages.js';

const commandsOf = (parent) =>
  parent
    .createHelp()
    .visibleCommands(parent)
    .filter((command) => command.name() !== 'help')
    .flatMap((command) => [command, ...commandsOf(command)]);

function helpOf(command) {
  let help = '';
  command.configureOutput({ writeOut: (text) => (help += text) }).outputHelp();
  return help;
}

/** The commands and flags in a text's `tm` lines that the command line does not have. */
function unknownWords(text) {
  return [...text.matchAll(/(?:^ *|[|(] ?|\$ )tm ((?:(?! -- |[#|>)]).)*)/gm)].flatMap(([, line]) => {
    const program = createProgram();
    const words = line
      .replace(/'[^']*'|"[^"]*"/g, 'TEXT')
      .replace(/--(profile|server) \S+/g, '')
      .split(' ')
      .filter(Boolean);
    let command = program;
    for (const word of words.filter((each) => !each.startsWith('-'))) {
      if (command.commands.length === 0) break;
      command = command.commands.find((each) => each.name() === word);
      if (!command) return `${word} in "tm ${line}"`;
    }
    const known = ['--help', ...[...program.options, ...command.options].map(({ long }) => long)];
    return words
      .filter((word) => word.startsWith('--') && !known.includes(word))
      .map((word) => `${word} in "tm ${line}"`);
  });
}

describe('the manual', () => {
  const cli = useCli();

  it('has a reference that is up to date (npm run generate)', async () => {
    expect(read('docs/reference.md')).to.equal(await reference());
  });

  it("has an example in every command's help, made of real commands and flags", () => {
    for (const command of commandsOf(createProgram())) {
      const [, examples] = helpOf(command).split(/^Examples?:$/m);
      expect(examples, command.name()).to.match(/\btm /);
      expect(unknownWords(examples)).to.eql([]);
    }
  });

  it("has each command in a group of tm --help, with a newcomer's first", () => {
    const help = helpOf(createProgram());
    expect(help)
      .to.match(/help for command\n\nStart here:\n {2}up /)
      .and.not.include('Commands:');
  });

  it('shows only real commands and flags', () => {
    expect(unknownWords('tm send X --aks\ntm runtimes lst')).to.have.length(2);
    const shown = pages.flatMap((page) => read(page).match(/^```(sh|console)\n[^]*?^```/gm) ?? []);
    expect(unknownWords(shown.join('\n'))).to.eql([]);
  });

  it('links only to files and headings that exist', () => {
    const anchors = (url) =>
      [...read(url).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
        title
          .toLowerCase()
          .replace(/[^\w -]/g, '')
          .replaceAll(' ', '-'),
      );
    const broken = pages.flatMap((page) =>
      [...read(page).matchAll(/\]\((?!https?:)([^)]+)\)/g)].flatMap(([, link]) => {
        const target = new URL(link, new URL(page, root));
        return existsSync(target) && (!target.hash || anchors(target).includes(target.hash.slice(1)))
          ? []
          : `${page}: ${link}`;
      }),
    );
    expect(broken).to.eql([]);
  });

  it('opens on a demo that prints the question and its reply, and cleans up', async () => {
    const { stdout } = await promisify(execFile)(process.execPath, ['scripts/demo.js', 'ılık iklim'], {
      cwd: root,
      env: { ...process.env, TMPDIR: cli.home },
    });
    expect(stdout).to.equal('\nQuestion: ılık iklim\nReply:    ILIK İKLİM\n');
    expect(readdirSync(cli.home)).to.eql([]);
  });
});
