-- The usual ways of writing the usual methods. It is never run: code that is like it counts for less.
-- luacheck: ignore

local LINES = { {1,2,3}, {4,5,6}, {7,8,9}, {1,4,7}, {2,5,8}, {3,6,9}, {1,5,9}, {3,5,7} }

function winner_of(cells)
  for _, line in ipairs(LINES) do
    local a, b, c = cells[line[1]], cells[line[2]], cells[line[3]]
    if a ~= 0 and a == b and b == c then return a end
  end
  return nil
end

function win_or_block(game)
  for _, cell in ipairs(game.moves) do
    if game:wins(cell) then return cell end
  end
  local rival = game.me % game.players + 1
  for _, cell in ipairs(game.moves) do
    if game:wins(cell, rival) then return cell end
  end
  return game.moves[1]
end

function win_or_block_for_two(game)
  local rival = 3 - game.me
  for _, cell in ipairs(game.moves) do
    if game:wins(cell, game.me) then return cell end
  end
  for _, cell in ipairs(game.moves) do
    if game:wins(cell, rival) then return cell end
  end
  for row = 1, game.height do
    for col = 1, game.width do
      if game.board[row][col] == 0 then return row, col end
    end
  end
end

function minimax(position, depth, alpha, beta, is_mine, me)
  local winner = position:winner()
  if winner == me then return 10 - depth end
  if winner == -1 then return 0 end
  if winner then return depth - 10 end
  if is_mine then
    local best = -math.huge
    for _, cell in ipairs(position:moves()) do
      position:play(cell)
      local value = minimax(position, depth + 1, alpha, beta, false, me)
      position:undo()
      best = math.max(best, value)
      alpha = math.max(alpha, best)
      if alpha >= beta then break end
    end
    return best
  end
  local best = math.huge
  for _, cell in ipairs(position:moves()) do
    position:play(cell)
    best = math.min(best, minimax(position, depth + 1, alpha, beta, true, me))
    position:undo()
    beta = math.min(beta, best)
    if alpha >= beta then break end
  end
  return best
end

function negamax(position, depth, alpha, beta)
  local winner = position:winner()
  if winner == -1 then return 0 elseif winner then return -1000 - depth end
  if depth == 0 then return evaluate(position) end
  local best = -math.huge
  for _, cell in ipairs(position:moves()) do
    position:play(cell)
    local value = -negamax(position, depth - 1, -beta, -alpha)
    position:undo()
    if value > best then best = value end
    if best > alpha then alpha = best end
    if alpha >= beta then break end
  end
  return best
end

function best_move(game)
  local position = game:position()
  local choice, best = nil, -math.huge
  for _, cell in ipairs(game.moves) do
    position:play(cell)
    local value = minimax(position, 1, -math.huge, math.huge, false, game.me)
    position:undo()
    if value > best then best, choice = value, cell end
  end
  return choice
end

function node_of(position, parent, cell, seat)
  return { parent = parent, cell = cell, seat = seat, children = {}, untried = position:moves(), visits = 0, wins = 0 }
end

function most_promising(node)
  local choice, best = nil, -math.huge
  for _, child in ipairs(node.children) do
    local value = child.wins / child.visits + EXPLORATION * math.sqrt(math.log(node.visits) / child.visits)
    if value > best then choice, best = child, value end
  end
  return choice
end

function tree_search(game)
  local root = node_of(game:position())
  for _ = 1, ITERATIONS do
    local node, position = root, game:position()
    while #node.untried == 0 and #node.children > 0 do
      node = most_promising(node)
      position:play(node.cell)
    end
    if #node.untried > 0 then
      local cell = table.remove(node.untried, math.random(#node.untried))
      local seat = position:turn()
      position:play(cell)
      local child = node_of(position, node, cell, seat)
      table.insert(node.children, child)
      node = child
    end
    local winner = position:playout()
    while node do
      node.visits = node.visits + 1
      if winner == node.seat then
        node.wins = node.wins + 1
      elseif winner == -1 then
        node.wins = node.wins + 0.5
      end
      node = node.parent
    end
  end
  local best = root.children[1]
  for _, child in ipairs(root.children) do
    if child.visits > best.visits then best = child end
  end
  return best.cell
end
