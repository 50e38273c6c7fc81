class Cell:
    pass


def count_neighbours(cells, width, height, x, y):
    count = 0
    for down in [-1, 0, 1]:
        for across in [-1, 0, 1]:
            column, row = x + across, y + down
            if (across != 0 or down != 0) and column >= 0 and column < width and row >= 0 and row < height:
                if cells[row * width + column].is_alive:
                    count += 1
    return count


def main():
    width = height = 64
    cells = [Cell() for _ in range(width * height)]
    for position, cell in enumerate(cells):
        cell.is_alive = position * position % 23 < 8
    for _ in range(40):
        for y in range(height):
            for x in range(width):
                cell = cells[y * width + x]
                neighbours = count_neighbours(cells, width, height, x, y)
                cell.will_live = neighbours == 3 or (neighbours == 2 and cell.is_alive)
        for cell in cells:
            cell.is_alive = cell.will_live
    return len([cell for cell in cells if cell.is_alive])
