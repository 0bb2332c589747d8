/** The edits that say something about a world without changing it. None is reverted, and only `keep-both` is undone. */
import { boolean, list, point, strokeId, text, withDefault } from '../../terrain/parameters/index.js';
import { defineTool } from '../../terrain/tool.js';

export const MAX_MESSAGE_LENGTH = 1000;
export const MAX_VERSION_NAME_LENGTH = 80;

const message = text('What the author says.', { min: 1, max: MAX_MESSAGE_LENGTH });
const versionName = text("The version's name.", { min: 1, max: MAX_VERSION_NAME_LENGTH });
const pin = strokeId("The id of the comment's stroke.");

export const chat = defineTool({
  name: 'chat',
  description: 'Says something to the room.',
  role: 'remark',
  parameters: { text: message },
});

export const comment = defineTool({
  name: 'comment',
  description: 'Pins a comment to the ground.',
  role: 'remark',
  parameters: { at: point('Where the pin stands.'), text: message },
});

export const reply = defineTool({
  name: 'reply',
  description: 'Answers a comment.',
  role: 'remark',
  parameters: { pin, text: message },
});

export const resolve = defineTool({
  name: 'resolve',
  description: 'Closes a comment, or opens it again.',
  role: 'remark',
  parameters: { pin, resolved: withDefault(boolean('Whether the comment is closed.'), true) },
});

export const version = defineTool({
  name: 'version',
  description: 'Names the world as its author has it now.',
  role: 'remark',
  recordsSeen: () => true,
  parameters: { name: versionName },
});

export const goBack = defineTool({
  name: 'go-back',
  description: 'Says which version the revert in the same stroke goes back to.',
  role: 'internal',
  parameters: { name: versionName },
});

export const keepBoth = defineTool({
  name: 'keep-both',
  description: 'Settles an overlap, as far as its author has seen it, without changing the land.',
  role: 'internal',
  recordsSeen: () => true,
  parameters: { strokes: list('One stroke of each side.', strokeId(''), { min: 2, max: 2 }) },
});

export const remarkTools = [chat, comment, reply, resolve, version, goBack, keepBoth];
