moves = 0


def fibonacci(n):
    if n < 2:
        return n
    return fibonacci(n - 1) + fibonacci(n - 2)


def hanoi(discs, source, target, spare):
    global moves
    if discs == 0:
        return
    hanoi(discs - 1, source, spare, target)
    moves += 1
    hanoi(discs - 1, spare, target, source)


def main():
    hanoi(19, "A", "B", "C")
    return moves + fibonacci(29)
