-- Words, lesson 2: finds every word, by depth-first search.
--
-- A path is given up as soon as no word starts with its letters. Each word is
-- handed in at once, so what it has found counts even if its steps run out.

local seen = {}

---Extends a path by the tile at this row and column, if that is free.
---@param game WordGame
---@param free (string|false)[][] The letters, with false for the tiles on the path.
---@param row integer
---@param col integer
---@param letters string The path's letters so far.
local function extend(game, free, row, col, letters)
  local letter = free[row] and free[row][col]
  if not letter or not game:is_prefix(letters .. letter) then
    return
  end
  letters = letters .. letter
  if game:is_word(letters) and not seen[letters] then
    seen[letters] = true
    coroutine.yield(letters)
  end

  free[row][col] = false
  for down = -1, 1 do
    for across = -1, 1 do
      extend(game, free, row + down, col + across, letters)
    end
  end
  free[row][col] = letter
end

-- A coroutine goes on from where it yielded each time that the host calls it.
---@param game WordGame
move = coroutine.wrap(function(game)
  local free = game.board
  for row = 1, game.height do
    for col = 1, game.width do
      extend(game, free, row, col, "")
    end
  end
  return nil
end)
