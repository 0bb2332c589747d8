/** Windows keeps these names for devices, whatever their extension, and browsers refuse them on every system. */
const DEVICE_NAME = /^(con|prn|aux|nul|(com|lpt)[\d¹²³])$/i;

/** Gives a file's stem an ending where it would otherwise name a device. */
export const notADevice = (stem: string, ending: string): string =>
  DEVICE_NAME.test(stem) ? stem + ending : stem;
