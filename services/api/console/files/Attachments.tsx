import type { Attachment } from '../../../../shared/contract/schemas/attachments.js';
import { Download } from './Download.js';
import { Picture, mayBePicture } from './Picture.js';

export function Attachments({ files }: { files: Attachment[] }) {
  if (files.length === 0) return null;
  return (
    <ul class="files" aria-label="Files">
      {files.map((file) => (
        <li key={file.id}>
          {mayBePicture(file) && <Picture file={file} />}
          <Download file={file} />
        </li>
      ))}
    </ul>
  );
}
