import { readFileSync } from 'node:fs';
import { TmError, createProcessHandler } from '@terminal-message/sdk';
import { expect } from 'chai';
import { settingsSchema } from '#dist/shared/platform/settings.js';
import { processSchema } from '../../scripts/generate/process-schema.js';
import { inProject } from '../support/handlers.js';

const command = '/bin/sh';
const names = (count) => Array.from({ length: count }, (_, index) => `NAME_${index}`);
const credentials = [
  'TM_TOKEN',
  'TM_SERVER',
  'TM_PROFILE',
  'TM_CONFIG_DIR',
  'S3_ACCESS_KEY_ID',
  'S3_SECRET_ACCESS_KEY',
  ...Object.values(settingsSchema).flatMap(({ sensitive, env }) => (sensitive ? [env] : [])),
];

describe('a process config', () => {
  const refusals = [
    ['no command', { command: undefined }, /command: is required/],
    ['a command that is only a name', { command: 'sh' }, /command: must be an absolute path/],
    ['a missing program', { command: '/no/such/program' }, /is not an executable file/],
    ['a folder as its program', { command: '/bin' }, /is not an executable file/],
    ['33 arguments', { args: names(33) }, /limit of 32/],
    ['an argument of 4097 characters', { args: ['a'.repeat(4097)] }, /args\[0\].*4096/],
    ['too many bytes of argv', { args: Array(4).fill('ş'.repeat(4096)) }, /32768 UTF-8 bytes/],
    ['NUL', { args: ['a\0b'] }, /must not hold NUL/],
    ['a relative cwd', { cwd: 'here' }, /cwd: must be an absolute path/],
    ['a missing cwd', { cwd: '/no/such/folder' }, /does not exist/],
    ['33 variables', { env: names(33) }, /limit of 32/],
    ['a value in env, which it does not repeat', { env: ['KEY=hunter2'] }, /^(?!.*hunter2).*name alone/],
    ['env as a map of values', { env: { KEY: 'hunter2' } }, /^(?!.*hunter2).*list of names/],
    ['a misspelt key', { arg: [] }, /did you mean "args"/],
    ['a stderrFile that cannot be written', { stderrFile: '/no/such/folder/log' }, /cannot be written/],
    ...credentials.map((name) => [name, { env: [name] }, new RegExp(`${name} holds a credential`)]),
  ];
  for (const [name, config, message] of refusals) {
    it(`is refused for ${name}`, () => {
      expect(() => createProcessHandler({ command, ...config }))
        .to.throw(TmError, message)
        .with.property('code', 'invalid_config');
    });
  }

  it('may be at its limits, and warns of each variable that is unset', () => {
    const args = [
      ...Array(7).fill('a'.repeat(4096)),
      'a'.repeat(4096 - command.length),
      ...Array(24).fill(''),
    ];
    const { warnings } = createProcessHandler({ command, args, env: ['PATH', ...names(31)] });
    expect(warnings.map((warning) => warning.split(' ')[0])).to.eql(names(31));
  });

  it('is refused on Windows, before its paths are', () => {
    const platform = Object.getOwnPropertyDescriptor(process, 'platform');
    Object.defineProperty(process, 'platform', { value: 'win32' });
    try {
      expect(() => createProcessHandler({ command: 'C:\\Python\\python.exe' }))
        .to.throw(TmError)
        .with.property('code', 'process_handler_requires_posix');
    } finally {
      Object.defineProperty(process, 'platform', platform);
    }
  });

  it('has a published schema that is current', () => {
    const published = readFileSync(inProject('docs/process.schema.json'), 'utf8');
    expect(published, 'run `npm run generate`').to.equal(processSchema());
  });
});
