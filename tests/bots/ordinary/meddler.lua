-- Changes one of `game`'s tables in one way before some moves, and checks them all before each.
-- It fits any board.

local function into(target) return setmetatable({}, { __newindex = target }) end

local ways = {
  function(t) t[1] = false end,
  function(t) t[#t] = nil end,
  function(t) t[#t + 1] = 1 end,
  function(t) t[1.0] = 1.5 end,
  function(t) t.extra = 1 end,
  function(t) t.moves, t.last = nil, 1 end,
  function(t) rawset(t, 1, "x") end,
  function(t) rawset(t, "board", "x") end,
  function(t) table.insert(t, 1, {}) end,
  function(t) table.remove(t) end,
  function(t) table.move({ 7 }, 1, 1, 1, t) end,
  function(t) pcall(table.sort, t, function(a, b) return tostring(a) > tostring(b) end) end,
  function(t) into(t)[1] = 1 end,
  function(t) into(t).history = 1 end,
  function(t) load("out = 1", "", "t", t)() end,
  function(t) setmetatable(t, { __mode = "kv" }); collectgarbage() end,
  function(t) setmetatable({}, { __gc = function() t[1] = nil end }); collectgarbage() end,
  function() collectgarbage() end,
}

local function check_list(list, expected)
  local count = 0
  for key, value in pairs(list) do
    assert(value == expected[key])
    count = count + 1
  end
  assert(count == #expected and #list == count and not getmetatable(list))
end

local function check_grid(grid, height, width, expected)
  check_list(grid, { table.unpack(grid, 1, height) })
  for row = 1, height do
    local values = {}
    for col = 1, width do values[col] = expected(row, col) end
    check_list(grid[row], values)
  end
end

local function check(game)
  local position, history = game:position(), game.history
  check_list(game.moves, position:moves())
  check_list(game.out, { table.unpack({ false, false, false }, 1, game.players) })
  check_grid(game.board, game.height, game.width, function(row, col) return position:at(row, col) end)
  if game.boards then
    check_grid(game.boards, 3, 3, function(row, col) return position:board(row, col) or 0 end)
    assert(game.active == position:active())
  end
  local placed = 0
  for _, seat in ipairs(game:flat()) do placed = placed + (seat > 0 and 1 or 0) end
  check_list(history, { table.unpack(history, 1, placed) })
  for number, cell in ipairs(history) do
    assert(position:at(cell.row, cell.col) == (number - 1) % game.players + 1)
  end
  assert(game.last == history[placed])
end

function move(game)
  check(game)
  local chosen = game.moves[math.random(#game.moves)]
  local tables = { game, game.moves, game.history, game.out, game.board, game.board[2] }
  if game.boards then tables[7], tables[8] = game.boards, game.boards[3] end
  if math.random(3) == 1 then ways[math.random(#ways)](tables[math.random(#tables)]) end
  return chosen
end
