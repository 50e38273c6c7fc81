def main():
    longest = 0
    for start in range(1, 15001):
        number, steps = start, 0
        while number != 1:
            if number % 2 == 0:
                number = number // 2
            else:
                number = 3 * number + 1
            steps += 1
        if steps > longest:
            longest = steps
    state = 1
    for _ in range(1000000):
        state = (state * 1103515245 + 12345) % 2147483648
    return longest + state
