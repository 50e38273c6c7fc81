def main():
    cars = [{"x": n, "y": 0, "speed": n % 5 + 1} for n in range(100)]
    for _ in range(5000):
        for car in cars:
            car["x"] = car["x"] + car["speed"]
            if car["x"] >= 100:
                car["x"] = car["x"] - 100
                car["y"] += 1
    counts = {}
    for n in range(200000):
        word = f"word {n * n % 9973}"
        if word in counts:
            counts[word] += 1
        else:
            counts[word] = 1
    return cars[99]["y"] + len(counts) + counts["word 1"]
