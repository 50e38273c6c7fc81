def main():
    inside = 0
    for row in range(200):
        for column in range(300):
            across, down = column * 0.01 - 2.0, row * 0.01 - 1.0
            x, y, turns = 0.0, 0.0, 0
            while turns < 50 and x * x + y * y <= 4.0:
                x, y = x * x - y * y + across, 2.0 * x * y + down
                turns += 1
            if turns == 50:
                inside += 1
    return inside
