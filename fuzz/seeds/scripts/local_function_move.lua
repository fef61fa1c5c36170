local function move(board, row, col, seat)
  board[row][col] = seat
end

function choose(game)
  local cell = game.moves[1]
  move(game.board, cell.row, cell.col, game.me)
  return cell
end
