import type { Message } from '@grammyjs/types';

export interface SentFile {
  id: string;
  name: string;
}

/** The file of a message from Telegram. A photo comes in several sizes, and always as a JPEG. */
export function fileOf(message: Message): SentFile | undefined {
  const { message_id: at, photo, document, video, audio, voice } = message;
  const largest = photo?.reduce((one, other) =>
    other.width * other.height >= one.width * one.height ? other : one,
  );
  if (largest) return { id: largest.file_id, name: `photo-${at}.jpg` };
  if (voice) return { id: voice.file_id, name: `voice-${at}.ogg` };
  const file = document ?? video ?? audio;
  return file && { id: file.file_id, name: file.file_name || `file-${at}${video ? '.mp4' : ''}` };
}
