// What a button carries. Telegram gives it back at a press, and has room for 64 bytes.

export type Press = { request: string; choice: number } | { room: string } | { ended: true };

export function writePress(press: Press): string {
  if ('request' in press) return `answer:${press.request}:${press.choice}`;
  return 'room' in press ? `agent:${press.room}` : 'ended';
}

export function readPress(data = ''): Press {
  const [, request, choice] = /^answer:([\da-f-]{36}):(\d\d?)$/.exec(data) ?? [];
  if (request) return { request, choice: Number(choice) };
  const [, room] = /^agent:([\da-f-]{36})$/.exec(data) ?? [];
  return room ? { room } : { ended: true };
}
