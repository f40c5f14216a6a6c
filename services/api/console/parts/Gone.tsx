import { type View, hrefOf } from '../route.js';
import { Guide } from './Guide.js';

export function Gone({ view }: { view: View }) {
  return (
    <Guide icon={view} title="This is not open to you">
      <p>It was closed or deleted, or it belongs to another identity.</p>
      <a class="button" href={hrefOf(view)}>
        {view === 'home' ? 'Go to Home' : `Back to your ${view}`}
      </a>
    </Guide>
  );
}
