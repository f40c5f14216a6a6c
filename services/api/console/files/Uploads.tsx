import { describeBytes } from '../../../../shared/words/bytes.js';
import { Icon } from '../parts/Icon.js';
import type { Upload } from './upload.js';

export function Uploads({ uploads, onRemove }: { uploads: Upload[]; onRemove?: (upload: Upload) => void }) {
  if (uploads.length === 0) return null;
  return (
    <ul class="files uploads" aria-label="Attached files">
      {uploads.map((upload) => {
        const { key, name, bytes, id, sentBytes, fault, retry } = upload;
        return (
          <li key={key} class="file">
            <Icon name="file" />
            <span class="titles">
              <bdi class="clipped">{name}</bdi>
              {fault && (
                <span class="failure tone-bad" role="alert">
                  {fault}
                </span>
              )}
              {id && <span class="hint">{describeBytes(bytes)}</span>}
              {!id && !fault && (
                <progress aria-label={`Uploading ${name}`} max={bytes || 1} value={sentBytes} />
              )}
            </span>
            {retry && onRemove && (
              <button
                type="button"
                class="button quiet square"
                aria-label={`Upload ${name} again`}
                onClick={retry}
              >
                <Icon name="retry" />
              </button>
            )}
            {onRemove && (
              <button
                type="button"
                class="button quiet square"
                aria-label={`Remove ${name}`}
                onClick={() => onRemove(upload)}
              >
                <Icon name="close" />
              </button>
            )}
          </li>
        );
      })}
    </ul>
  );
}
