local function negamax(pos)
  local winner = pos:winner()
  if winner == -1 then return 0 end
  if winner then return -1 end
  local best, best_cell = -2, nil
  for _, cell in ipairs(pos:moves()) do
    pos:play(cell)
    local value = -negamax(pos)
    pos:undo()
    if value > best then best, best_cell = value, cell end
  end
  return best, best_cell
end

function move(game)
  local _, cell = negamax(game:position())
  return cell
end
