export const RECORDING_EXTENSION = ".whisker";
/** Reading holds a whole file in memory. */
export const MOST_FILE_BYTES = 2_000_000_000;

/** Like PNG's, it is no text, and it shows when a transfer has changed line ends. */
export const SIGNATURE = Uint8Array.of(0x89, 0x57, 0x53, 0x4b, 0x52, 0x0d, 0x0a, 0x1a);

/** Whether a file starts as a recording does. It may still be damaged. */
export function isRecording(bytes: Uint8Array): boolean {
  return SIGNATURE.subarray(0, 5).every((byte, i) => bytes[i] === byte);
}
