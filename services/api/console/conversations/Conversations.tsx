import type { Contact } from '../../../../shared/contract/schemas/identities.js';
import { useLive } from '../data/use-live.js';
import { useViewer } from '../data/viewer.js';
import { Fault } from '../parts/Fault.js';
import { Gone } from '../parts/Gone.js';
import { Split } from '../parts/Split.js';
import { AddContact } from './AddContact.js';
import { ContactRequests } from './ContactRequests.js';
import { Conversation } from './Conversation.js';
import { FirstSteps } from './FirstSteps.js';
import { RoomList } from './RoomList.js';

interface Props {
  id?: string;
  /** The message to open the room at. */
  messageId?: string;
  contacts: Contact[];
}

export function Conversations({ id, messageId, contacts }: Props) {
  const viewer = useViewer();
  const { value: rooms, error } = useLive(async () => {
    const all = await viewer.all('rooms.list');
    return all
      .filter(({ kind, lastSeq }) => kind !== 'own' || lastSeq !== '0')
      .sort((a, b) => b.lastAt.localeCompare(a.lastAt));
  }, []);
  const room = rooms?.find((each) => each.id === id);

  const list = (
    <>
      {viewer.may('contacts.change') && <AddContact />}
      <ContactRequests contacts={contacts} />
      <Fault error={error} />
      <RoomList rooms={rooms ?? []} openId={id} />
    </>
  );
  return (
    <Split view="conversations" id={id} firstId={rooms?.[0]?.id} list={list}>
      {room && <Conversation key={room.id} room={room} messageId={messageId} />}
      {rooms && id && !room && <Gone view="conversations" />}
      {rooms?.length === 0 && !id && <FirstSteps />}
    </Split>
  );
}
