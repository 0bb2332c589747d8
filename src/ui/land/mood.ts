/** The panel for the looks, the sun, the sky, the fog and the sea. */
import { css, html, nothing } from 'lit';
import { Camera, RotateCcw } from 'lucide';
import { adoptStyles, button, iconButton, type PictureTile, slider, tiles, toggle } from '../kit/index.js';
import { colorRow, type SliderValue, type TriedColor } from './panels.js';

adoptStyles(css`
  .mood-panel h3 {
    margin: 4px 0 0;
    padding-top: 8px;
    border-top: 1px solid var(--hover);
    font-size: inherit;
    font-weight: 600;
  }
`);

type Slider = Parameters<typeof slider>[0];

export interface ColorValue extends TriedColor {
  /** Absent while the colour is the usual one. */
  readonly onReset?: () => unknown;
}

export interface MoodPanel<Look> {
  readonly mayEdit: boolean;
  readonly looks: readonly PictureTile<Look>[];
  /** The look whose mood the world has, if any. */
  readonly look: Look;
  readonly onLook: (look: Look) => unknown;
  readonly sea: boolean;
  readonly onSea: (sea: boolean) => unknown;
  readonly seaLevel: SliderValue & Pick<Slider, 'min' | 'max' | 'slides'>;
  readonly sunAzimuth: SliderValue;
  readonly sunElevation: SliderValue;
  readonly lightStrength: SliderValue & Pick<Slider, 'max'>;
  readonly clouds: SliderValue;
  readonly fog: SliderValue;
  readonly colors: Readonly<
    Record<'light' | 'ambient' | 'sky' | 'horizon' | 'fog' | 'foliage' | 'water', ColorValue>
  >;
  readonly onPresent: () => unknown;
}

const resettableColor = (label: string, { onReset, ...color }: ColorValue): unknown =>
  colorRow(
    label,
    color,
    iconButton({
      label: `Reset the ${label.toLowerCase()}`,
      icon: RotateCcw,
      disabled: !onReset,
      onClick: () => onReset?.(),
    }),
  );

export function moodPanel<Look>(panel: MoodPanel<Look>): unknown {
  const { looks, sea, colors } = panel;
  const share = { min: 0, max: 1, step: 0.01 };
  const lookTiles = { label: 'Look', value: panel.look, options: looks, columns: looks.length, aspect: 1 };
  return html`<div class="stack mood-panel">
    <div class="stack" ?inert=${!panel.mayEdit}>
      ${tiles({ ...lookTiles, onInput: panel.onLook })}
      <p class="small muted">
        A look also recolours the layers and the water, for everyone. Your textures and names stay.
      </p>
    </div>
    ${button({ label: 'Present and save a picture', icon: Camera, onClick: panel.onPresent })}
    <div class="stack" ?inert=${!panel.mayEdit}>
      <h3>Sea and plants</h3>
      ${toggle({ label: 'Sea', value: sea, onInput: panel.onSea })}
      ${sea ? slider({ label: 'Sea level', step: 0.1, unit: 'm', ...panel.seaLevel }) : nothing}
      ${resettableColor('Water colour', colors.water)} ${resettableColor('Foliage colour', colors.foliage)}
      <h3>Light</h3>
      ${slider({ label: 'Sun direction', min: 0, max: 360, step: 1, unit: '°', ...panel.sunAzimuth })}
      ${slider({ label: 'Sun height', min: 0, max: 90, step: 1, unit: '°', ...panel.sunElevation })}
      ${slider({ label: 'Light strength', min: 0, step: 0.01, ...panel.lightStrength })}
      ${resettableColor('Light colour', colors.light)} ${resettableColor('Shade colour', colors.ambient)}
      <h3>Sky and fog</h3>
      ${resettableColor('Sky colour', colors.sky)} ${resettableColor('Horizon colour', colors.horizon)}
      ${slider({ label: 'Clouds', ...share, ...panel.clouds })}
      ${slider({ label: 'Fog', description: 'It thins as the camera backs away.', ...share, ...panel.fog })}
      ${resettableColor('Fog colour', colors.fog)}
    </div>
  </div>`;
}
