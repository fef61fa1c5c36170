-- Finds every word of up to `letters` letters, and hands in `percent` of them.

local options = ...
local LETTERS, PERCENT = options.letters or 32, options.percent or 100
local seen, words = {}, nil

---@param game WordGame
---@param row integer
---@param col integer
---@param start string
local function extend(game, row, col, start)
  local letter = game.board[row] and game.board[row][col]
  local word = letter and start .. letter
  if not word or #word > LETTERS or not game:is_prefix(word) then
    return
  end
  if game:is_word(word) and not seen[word] then
    seen[word] = true
    words[#words + 1] = math.random(100) <= PERCENT and word or nil
  end
  game.board[row][col] = false
  for step = 0, 8 do
    extend(game, row + step // 3 - 1, col + step % 3 - 1, word)
  end
  game.board[row][col] = letter
end

---@param game WordGame
function move(game)
  if words then
    return nil
  end
  words = {}
  for row = 1, game.height do
    for col = 1, game.width do
      extend(game, row, col, "")
    end
  end
  return words
end
