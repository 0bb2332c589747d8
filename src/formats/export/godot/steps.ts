/** Kept apart from the preset's writers, which load on demand. */
export const GODOT_SCENE = 'level.tscn';

export const GODOT_STEPS = [
  'Put this folder anywhere in a Godot 4 project. There is no add-on to enable and no number to enter.',
  `Drag ${GODOT_SCENE} into your scene. To try it on foot, select it and press Walk in the Inspector.`,
  'To put a scene of your own in the place of a marker or a model, add its name under Mapping. That is kept in mapping.json, which no export touches.',
  'Export into the same folder again, and the editor and a running game follow.',
];
