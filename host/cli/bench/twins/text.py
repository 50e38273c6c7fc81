def main():
    page = ""
    for n in range(150000):
        if n % 3 == 0:
            page = page + f"[{n}]"
        else:
            page = page + "[ ]"
        command = f" w{n % 10} ".strip().upper()
        if command == "W7":
            page = page + "\n"
    sevens, lines = 0, 0
    for character in page:
        if character == "7":
            sevens += 1
        elif character == "\n":
            lines += 1
    return f"{len(page)} {sevens} {lines}"
