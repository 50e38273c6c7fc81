export { clearSymbolTable, findSymbol, findSymbols, putSymbol, symbolTableBytes } from "./table";
