// The first program in a handler's sandbox. It readies the home folder, carries a few ports of the sandbox's own
// loopback to the worker's sockets, and runs the real program. Every job waits for it, so it loads next to nothing.
import type { Plan } from './plan.js';

const { spawn } = process.getBuiltinModule('node:child_process');
const fs = process.getBuiltinModule('node:fs');
const { connect, createServer } = process.getBuiltinModule('node:net');

const { TM_SANDBOX_PLAN = '', ...env } = process.env;
const plan = JSON.parse(TM_SANDBOX_PLAN) as Plan;

// The home is the agent's, and may hold links to anywhere. So it is written here, and never by the worker.
for (const { path, link, copy } of plan.homeFiles) {
  const draft = `${path}.${Math.random()}`;
  try {
    fs.mkdirSync(path.slice(0, path.lastIndexOf('/')), { recursive: true });
    if (link) fs.symlinkSync(link, draft);
    if (copy) fs.writeFileSync(draft, fs.readFileSync(copy));
    if (link ?? copy) fs.renameSync(draft, path);
    else fs.rmSync(path, { force: true, recursive: true });
  } catch (error) {
    console.error(`The sandbox's home cannot be given ${path}: ${String(error)}`);
  }
}
if (plan.sealed) {
  fs.mkdirSync(plan.sealed, { recursive: true });
  fs.chmodSync(plan.sealed, 0o500);
}

function carry([port, socket]: [number, string]): Promise<void> {
  const server = createServer({ allowHalfOpen: true, noDelay: true }, (near) => {
    const far = connect({ path: socket, allowHalfOpen: true });
    near.on('error', () => far.destroy()).pipe(far);
    far.on('error', () => near.destroy()).pipe(near);
  });
  return new Promise((resolve) => server.listen(port, '127.0.0.1', resolve));
}
await Promise.all(plan.ports.map(carry));

// The whole group is signalled, so the program hears it too, and is given its time to end.
process.on('SIGTERM', () => {});
const [command = '', ...args] = process.argv.slice(2);
spawn(command, args, { env: { ...env, ...plan.nodeVariables }, stdio: plan.descriptors })
  .on('error', ({ message }) => {
    console.error(`The program could not start in the sandbox (${message}). --allow-path shows it a folder.`);
    process.exit(127);
  })
  .on('exit', (code, signal) => {
    const { signals } = process.getBuiltinModule('node:os').constants;
    process.exit(code ?? 128 + (signal ? signals[signal] : 0));
  });
