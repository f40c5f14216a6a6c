import type { ComponentChildren } from 'preact';
import { useEffect, useLayoutEffect } from 'preact/hooks';
import { Conversations } from '../conversations/Conversations.js';
import { useOverview } from '../data/use-overview.js';
import { useSignals } from '../data/use-signals.js';
import { useViewer } from '../data/viewer.js';
import { Home } from '../home/Home.js';
import { needsOf } from '../home/needs.js';
import { ChangesPage } from '../jobs/ChangesPage.js';
import { JobPage } from '../jobs/JobPage.js';
import { Projects } from '../projects/Projects.js';
import { Runtimes } from '../runtimes/Runtimes.js';
import { Search } from '../search/Search.js';
import { titles, useRoute } from '../route.js';
import { guardPresses } from './one-press.js';
import { Refusal } from './Refusal.js';
import { TopBar } from './TopBar.js';

interface Props {
  onSignOut: () => void;
  /** Stands between the top bar and the page. */
  children: ComponentChildren;
}

export function Shell({ onSignOut, children }: Props) {
  const viewer = useViewer();
  const { me } = viewer;
  const { page, id, part } = useRoute();
  const link = useSignals(viewer);
  const overview = useOverview();
  const { contacts, fleet, projects } = overview;
  const needs = needsOf(overview, me);
  const title = `${needs.count > 0 ? `(${needs.count}) ` : ''}${titles[page]} · ${me.name} · Terminal Message`;
  useEffect(() => void (document.title = title), [title]);
  useLayoutEffect(guardPresses, []);

  const needsYou = {
    home: needs.count,
    conversations: needs.strangers.length,
    runtimes: needs.deadLetters,
    projects: needs.plans.length,
  };
  return (
    <div class="shell">
      <TopBar view={page} needsYou={needsYou} link={link} onSignOut={onSignOut} />
      {children}
      <main>
        <h1 class="unseen">{titles[page]}</h1>
        {page === 'home' && <Home overview={overview} needs={needs} />}
        {page === 'conversations' && (
          <Conversations id={id} messageId={part} contacts={contacts.value ?? []} />
        )}
        {page === 'search' && <Search words={id} roomId={part} />}
        {page === 'runtimes' && <Runtimes id={id} fleet={fleet} />}
        {page === 'projects' && <Projects id={id} projects={projects} />}
        {page === 'jobs' && id && (
          <JobPage key={[id, part].join()} messageId={id} runtimeId={part} fleet={fleet.value} />
        )}
        {page === 'changes' && id && <ChangesPage key={[id, part].join()} id={id} runtimeId={part} />}
        <Refusal />
      </main>
    </div>
  );
}
