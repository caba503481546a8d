import { messageOf } from '../../runtime/adapter/failure.js';
import { check } from './check.js';
import type { ConformanceFixture, ConformanceRuntime, Feature } from './fixture.js';
import { Probe } from './probe.js';
import type { Scenario, ScenarioContext } from './scenario.js';
import { approvalScenarios } from './scenarios/approvals.js';
import { deliveryScenarios } from './scenarios/delivery.js';
import { endingScenarios } from './scenarios/endings.js';
import { recoveryScenarios } from './scenarios/recovery.js';
import { turnScenarios } from './scenarios/turns.js';
import { versionScenarios } from './scenarios/versions.js';

export type ScenarioResult =
  | { readonly name: string; readonly outcome: 'passed' }
  | { readonly name: string; readonly outcome: 'skipped'; readonly reason: string }
  | { readonly name: string; readonly outcome: 'failed'; readonly reason: string; readonly error: unknown };

const SCENARIOS = [
  ...turnScenarios,
  ...endingScenarios,
  ...versionScenarios,
  ...approvalScenarios,
  ...deliveryScenarios,
  ...recoveryScenarios,
];

export const scenarioNames: readonly string[] = Object.freeze(SCENARIOS.map(({ name }) => name));

/** The features that a snapshot declares too, so that a fixture cannot opt out of what its adapter offers. */
const CAPABILITIES = ['toolApproval', 'clarification', 'stop', 'retry'] as const satisfies readonly Feature[];

function checkDeclarations({ lacks = {}, cut, restore }: ConformanceFixture, { snapshot }: Probe): void {
  for (const [feature, reason] of Object.entries(lacks)) check(reason.trim(), `a reason for lacking ${feature}`);
  for (const name of CAPABILITIES) {
    const supported = snapshot.capabilities[name].support === 'supported';
    check(
      supported === !lacks[name],
      supported
        ? `${name} not to be supported, as the fixture declares that it is lacking`
        : `${name} to be supported, or declared as lacking`,
    );
  }
  check(lacks.connection || (cut && restore), 'the fixture to have cut and restore, or to lack connection');
}

/** Runs a scenario, and returns the reason if it was passed over. */
async function play(scenario: Scenario, fixture: ConformanceFixture): Promise<string | undefined> {
  const live = new Map<Probe, ConformanceRuntime>();
  let revisions = 0;

  const open: ScenarioContext['open'] = async (options) => {
    const revision = revisions++;
    const runtime = await fixture.open({ ...options, revision });
    const probe = new Probe(runtime, fixture.timeout);
    live.set(probe, runtime);
    check(probe.snapshot.identity.revision >= revision, 'the runtime to have the revision that it was given');
    return probe;
  };
  const close = (probe: Probe) => {
    probe.unsubscribe();
    live.get(probe)?.dispose();
    live.delete(probe);
  };
  const leave: ScenarioContext['leave'] = async (probe) => {
    const runtime = live.get(probe)!;
    const threadId = runtime.getThreadId?.() ?? probe.snapshot.identity.threadId;
    const json = JSON.stringify(await fixture.save?.(runtime)) as string | undefined;
    probe.assertSound();
    close(probe);
    return { threadId, saved: json && (JSON.parse(json) as unknown) };
  };

  try {
    const chat = await open();
    checkDeclarations(fixture, chat);
    const reason = scenario.needs.map((feature) => fixture.lacks?.[feature]).find(Boolean);
    if (reason) return reason;
    const missing = scenario.uses?.find((member) => !fixture[member]);
    if (missing) return `The fixture has no ${missing}.`;
    const passedOver = await scenario.run({ fixture, chat, open, leave });
    for (const probe of live.keys()) probe.assertSound();
    return passedOver ?? undefined;
  } finally {
    for (const probe of [...live.keys()]) close(probe);
    await fixture.restore?.();
  }
}

/** Runs one of `scenarioNames`. Scenarios that share a fixture must run one at a time. */
export async function runScenario(name: string, fixture: ConformanceFixture): Promise<ScenarioResult> {
  const scenario = SCENARIOS.find((scenario) => scenario.name === name);
  if (!scenario) throw new RangeError(`There is no scenario named "${name}". Use one of scenarioNames.`);
  try {
    const reason = await play(scenario, fixture);
    return reason ? { name, outcome: 'skipped', reason } : { name, outcome: 'passed' };
  } catch (error) {
    return { name, outcome: 'failed', reason: messageOf(error), error };
  }
}

export async function runConformance(fixture: ConformanceFixture): Promise<ScenarioResult[]> {
  const results: ScenarioResult[] = [];
  for (const name of scenarioNames) results.push(await runScenario(name, fixture));
  return results;
}
