/** How to move the camera, for the list of shortcuts. */
export const CAMERA_HELP: readonly { readonly input: string; readonly action: string }[] = [
  { input: 'Right drag or Alt+drag', action: 'Orbit' },
  { input: 'Middle drag or Space+drag', action: 'Pan' },
  { input: 'Wheel or pinch', action: 'Zoom to the cursor' },
  { input: 'W A S D', action: 'Fly' },
  { input: 'Q Z', action: 'Rise and sink' },
  { input: 'Arrow keys', action: 'Turn and tilt' },
  { input: 'Two fingers', action: 'Pan, zoom and turn' },
  { input: 'Three fingers', action: 'Orbit' },
];
