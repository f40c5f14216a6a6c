// The tokens become elements one by one, so no string of anybody's is ever read as HTML.
import { type ComponentChildren, h } from 'preact';
import { useMemo } from 'preact/hooks';
import { type Block, parseMarkdown } from '../../../../shared/text/markdown.js';
import { stripControls } from '../../../../shared/text/text.js';
import { CopyButton } from './CopyButton.js';

export function Markdown({ text }: { text: string }) {
  return useMemo(() => {
    const harmless = stripControls(text);
    const blocks = parseMarkdown(harmless, { linkify: true });
    // A table's short rows are filled up, so a few lines can ask for tens of thousands of cells.
    const isBloated = sizeOf(blocks) > 2 * text.length + 100;
    return <div class="markdown">{isBloated ? <p>{harmless}</p> : blocks.map(draw)}</div>;
  }, [text]);
}

const sizeOf = (blocks: Block[]): number =>
  blocks.reduce((sum, { children }) => sum + 1 + sizeOf(children), 0);

const plainTags = new Set(['strong', 'em', 's', 'hr', 'thead', 'tbody', 'tr']);
const writtenTags = new Set(['p', 'ul', 'li', 'blockquote']);

function draw({ token, children }: Block): ComponentChildren {
  const { type, tag } = token;
  const attribute = (name: string) => String(token.attrGet(name) ?? '');
  // An entity such as &#x202e; becomes its character only now.
  if (type === 'text' || type === 'text_special') return stripControls(token.content);
  if (type === 'code_inline') return <code>{token.content}</code>;
  if (type === 'fence' || type === 'code_block') return <Code text={token.content} about={token.info} />;
  if (tag === 'br') return <br />;

  const inner = children.map(draw);
  if (token.hidden) return inner;
  if (tag === 'a') return <Link address={attribute('href')}>{inner}</Link>;
  if (tag === 'img')
    return <Link address={attribute('src')}>Image: {token.content ? inner : attribute('src')}</Link>;
  // Not a heading of the page, whose outline is not the writer's to change.
  if (type === 'heading_open')
    return (
      <p class={`heading ${tag}`} dir="auto">
        {inner}
      </p>
    );
  if (tag === 'ol') return <ol start={Number(attribute('start') || 1)}>{inner}</ol>;
  if (tag === 'table')
    return (
      <div class="wide" tabIndex={0}>
        <table>{inner}</table>
      </div>
    );
  if (tag === 'th' || tag === 'td') return h(tag, { 'data-align': attribute('style').split(':')[1] }, inner);
  if (writtenTags.has(tag)) return h(tag, { dir: tag === 'li' ? undefined : 'auto' }, inner);
  return plainTags.has(tag) ? h(tag, null, inner) : inner;
}

/** A path, such as an agent gives for a file of its own, leads nowhere from here. */
function Link({ address, children }: { address: string; children: ComponentChildren }) {
  if (!/^(https?:\/\/|mailto:)/i.test(address)) return <span title={address}>{children}</span>;
  return (
    <a href={address} title={address} target="_blank" rel="noopener noreferrer">
      {children}
    </a>
  );
}

function Code({ text, about }: { text: string; about: string }) {
  const code = text.replace(/\n$/, '');
  return (
    <div class="code">
      <div class="line">
        <span class="clipped hint">{about.trim().split(/\s/)[0]}</span>
        <CopyButton text={code} label="Copy the code" />
      </div>
      <pre tabIndex={0} dir="ltr">
        <code>{code}</code>
      </pre>
    </div>
  );
}
