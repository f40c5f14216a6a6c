import type { ComponentChildren } from 'preact';

interface Props {
  title: string;
  /** Stands across from the title. */
  aside?: ComponentChildren;
  children: ComponentChildren;
}

export function Panel({ title, aside, children }: Props) {
  return (
    <section class="panel" aria-label={title}>
      <div class="panel-header">
        <h3>{title}</h3>
        <div class="actions">{aside}</div>
      </div>
      {children}
    </section>
  );
}
