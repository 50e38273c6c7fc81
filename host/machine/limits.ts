/** The largest file that is read, before or after it is unzipped. */
export const MAX_FILE_MEBIBYTES = 256;
