import { hex, optional } from '../../terrain/parameters/index.js';
import { defineTool } from '../../terrain/tool.js';

export const THING_HASH_BYTES = 8;

/** Only watched copies hold these. It has the replica, numbers and list of seen edits of the edit that it replaces. */
export const withheld = defineTool({
  name: 'withheld',
  description: 'Stands in for an edit that watchers are not given.',
  role: 'internal',
  ignorable: true,
  parameters: {
    thing: optional(
      hex('A hash that names the thing which the edit made private or deleted.', THING_HASH_BYTES, 'digest'),
    ),
  },
});
