/** Character codes for the readers' and writers' inner loops. The build puts each number in place of its name. */
export const enum Ascii {
  Tab = 9,
  Newline = 10,
  Space = 32,
  Bang = 33,
  Dollar = 36,
  Star = 42,
  Minus = 45,
  Dot = 46,
  Zero = 48,
  Nine = 57,
  UpperO = 79,
  LowerB = 98,
  LowerO = 111,
}
