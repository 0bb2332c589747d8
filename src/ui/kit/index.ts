/** The design system: tokens, controls and helpers that every part of the page shares. */
import './theme.js';

export { copyText, download, pickFiles } from './browser.js';
export { button, iconButton } from './buttons.js';
export { adoptStyles, LiveArea, UiElement } from './element.js';
export { authorStyle, avatar, emptyState, notice, progressBar, type Tone } from './feedback.js';
export { fileDrop } from './file-drop.js';
export { choice, numberField, select, slider, textField, toggle, type Option } from './fields.js';
export { canvasOf, icon, type Icon, lazyPicture } from './pictures.js';
export { keys } from './shortcuts.js';
export { fileStem, formatBytes, shortName, timeAgo } from './text.js';
export * from './tiles.js';
export { commitTyping, typed } from './typed.js';
