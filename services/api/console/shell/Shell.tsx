import { useEffect, useLayoutEffect } from 'preact/hooks';
import { Conversations } from '../conversations/Conversations.js';
import { useLive } from '../data/use-live.js';
import { useSignals } from '../data/use-signals.js';
import { useViewer } from '../data/viewer.js';
import { capitalized } from '../format.js';
import { Projects } from '../projects/Projects.js';
import { Runtimes } from '../runtimes/Runtimes.js';
import { Search } from '../search/Search.js';
import { useRoute } from '../route.js';
import { guardPresses } from './one-press.js';
import { Refusal } from './Refusal.js';
import { TopBar } from './TopBar.js';

export function Shell({ onSignOut }: { onSignOut: () => void }) {
  const viewer = useViewer();
  const { me } = viewer;
  const { page: view, id, part } = useRoute();
  useLayoutEffect(guardPresses, []);
  const link = useSignals(viewer);
  const contacts = useLive(() => viewer.all('contacts.list'), []);
  const projects = useLive(() => viewer.all('projects.list'), []);
  const runtimes = useLive(async () => {
    const hasAny = me.kind === 'agent' || (await viewer.call('agents.list', {})).length > 0;
    return hasAny ? viewer.call('runtimes.list', {}) : [];
  }, []);
  useEffect(() => void (document.title = `${capitalized(view)} · ${me.name} · Terminal Message`), [view]);

  const needsYou = {
    conversations: contacts.value?.filter(({ state }) => state === 'incoming').length,
    runtimes: runtimes.value?.reduce((sum, { jobs }) => sum + jobs.dead_letter, 0),
    projects: projects.value?.filter(
      ({ state, requester }) => state === 'awaiting_approval' && requester.id === me.id,
    ).length,
  };
  return (
    <div class="shell">
      <TopBar view={view} needsYou={needsYou} link={link} onSignOut={onSignOut} />
      <main>
        <h1 class="unseen">{capitalized(view)}</h1>
        {view === 'conversations' && (
          <Conversations id={id} messageId={part} contacts={contacts.value ?? []} />
        )}
        {view === 'search' && <Search words={id} roomId={part} />}
        {view === 'runtimes' && <Runtimes id={id} runtimes={runtimes} />}
        {view === 'projects' && <Projects id={id} projects={projects} />}
        <Refusal />
      </main>
    </div>
  );
}
