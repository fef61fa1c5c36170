-- Takes the cell that leaves it the most open lines, less those of the opponent.
local function open(board, seat)
  local size, count = #board, 0
  local function add(row, col, down, across)
    for step = 0, size - 1 do
      if board[row + step * down][col + step * across] == 3 - seat then return end
    end
    count = count + 1
  end
  for i = 1, size do
    add(i, 1, 0, 1)
    add(1, i, 1, 0)
  end
  add(1, 1, 1, 1)
  add(1, size, 1, -1)
  return count
end

function move(game)
  local best, most = nil, -math.huge
  for _, cell in ipairs(game.moves) do
    game.board[cell.row][cell.col] = game.me
    local value = open(game.board, game.me) - open(game.board, 3 - game.me)
    game.board[cell.row][cell.col] = 0
    if value > most then best, most = cell, value end
  end
  return best
end
