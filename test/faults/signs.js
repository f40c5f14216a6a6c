import { expect } from 'chai';
import { as, scrape } from '../operations/site.js';
import { until } from '../support/waiting.js';

export async function reportedFaults({ url }) {
  const services = await (await fetch(`${url}/v1/server/health`)).json();
  return [...new Set(services.flatMap(({ faults }) => faults.map(({ code }) => code)))];
}

/** Waits until the health report has the fault, and finds it in the other three places. Returns what `tm doctor` says. */
export async function expectFaultShown(cli, api, user, fault, check) {
  await until(async () => (await reportedFaults(api)).includes(fault));
  const ready = await fetch(`${api.url}/readyz`);
  expect(ready.status).to.equal(200);
  expect(await ready.text()).to.include(`\n${fault}: `);
  expect(await scrape(api.url)).to.include({ [`tm_fault{fault="${fault}"}`]: 1, tm_database_up: 1 });
  const { stdout } = await cli.run(['--json', 'doctor'], { env: as(user) });
  const found = JSON.parse(stdout).checks.filter(({ status }) => status !== 'ok');
  expect(found.map((finding) => finding.check)).to.include(check);
  return found;
}

export async function untilSound(api) {
  await until(async () => (await reportedFaults(api)).length === 0);
  expect(await (await fetch(`${api.url}/readyz`)).text()).to.equal('ready\n');
}
