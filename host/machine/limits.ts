/** The largest file that is read, before or after it is unzipped. */
export const MAX_FILE_MEBIBYTES = 256;

/** Whole numbers are exact this far either side of zero. */
export const LARGEST_WHOLE = 2n ** 62n - 1n;

/** How far lists and records may nest in a value that is shown, stored or handed to a device. */
export const MAX_VALUE_NESTING = 200;

/** How many items such a value may have in all. */
export const MAX_VALUE_ITEMS = 4_000_000;
