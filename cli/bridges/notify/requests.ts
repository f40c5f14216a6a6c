// A notification as each service takes it. Words go only into JSON, and never into a header.
import { createHmac } from 'node:crypto';
import { cutToBytes } from '../../../shared/text/text.js';
import type { Notification } from './notification.js';
import type { Destination, Service } from './settings.js';

export interface Posting {
  url: URL;
  body: string;
  headers?: Record<string, string>;
}

/** Slack takes 3000 characters in a section, and ntfy turns more than 4096 bytes into an attachment. */
const bodyBytes = 2900;

/** JSON is posted to the server's root, and names its topic. */
function forNtfy({ url }: Destination, { title, body, link, urgent }: Notification): Posting {
  const root = new URL(`.${url.search}`, url);
  const topic = url.pathname.split('/').at(-1);
  const message = cutToBytes(body, bodyBytes);
  return {
    url: root,
    body: JSON.stringify({ topic, title, message, click: link, priority: urgent ? 4 : 3 }),
  };
}

const escaped = (text: string) =>
  text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');

/** Slack reads no markup in `plain_text`. It does in `text`, which is what a phone shows. */
function forSlack({ url }: Destination, { title, body, link }: Notification): Posting {
  const plain = (text: string) => ({ type: 'plain_text', text, emoji: false });
  const blocks = [
    { type: 'header', text: plain(cutToBytes(title, 150)) },
    { type: 'section', text: plain(cutToBytes(body, bodyBytes)) },
    {
      type: 'section',
      text: { type: 'mrkdwn', text: `<${escaped(link)}|Open in the console>`, verbatim: true },
    },
  ];
  return {
    url,
    body: JSON.stringify({
      text: escaped(title),
      mrkdwn: false,
      blocks,
      unfurl_links: false,
      unfurl_media: false,
    }),
  };
}

/** As Standard Webhooks has it. Each try is signed anew, since a receiver refuses an old timestamp. */
function forWebhook({ url, signingKey = Buffer.alloc(0) }: Destination, notification: Notification): Posting {
  const { id, kind, time, title, body: text, link, urgent, data } = notification;
  const body = JSON.stringify({ type: kind, timestamp: time, data: { title, text, link, urgent, ...data } });
  const timestamp = String(Math.floor(Date.now() / 1000));
  const signature = createHmac('sha256', signingKey).update(`${id}.${timestamp}.${body}`).digest('base64');
  return {
    url,
    body,
    headers: { 'webhook-id': id, 'webhook-timestamp': timestamp, 'webhook-signature': `v1,${signature}` },
  };
}

export const postingFor: Record<Service, (destination: Destination, notification: Notification) => Posting> =
  {
    ntfy: forNtfy,
    slack: forSlack,
    webhook: forWebhook,
  };
