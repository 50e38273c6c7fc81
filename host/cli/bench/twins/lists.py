def main():
    is_prime = [True for _ in range(400000)]
    primes = []
    for n in range(2, 400000):
        if is_prime[n]:
            primes.append(n)
            multiple = n * n
            while multiple < 400000:
                is_prime[multiple] = False
                multiple += n

    numbers = [n * 7919 % 1201 for n in range(1200)]
    for n in range(1, 1200):
        place, number = n, numbers[n]
        while place > 0 and numbers[place - 1] > number:
            numbers[place] = numbers[place - 1]
            place -= 1
        numbers[place] = number

    body = []
    bites = 0
    for n in range(60000):
        head = (n * n % 31, n % 7)
        if head in body:
            bites += 1
        body.insert(0, head)
        if len(body) > 30:
            body.pop()
    return len(primes) + numbers[600] + bites
