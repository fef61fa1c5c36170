-- Words, lesson 1: reads along rows and columns, and hands in what is a word.

local DIRECTIONS = { { 0, 1 }, { 0, -1 }, { 1, 0 }, { -1, 0 } }

local is_done = false

---@param game WordGame
function move(game)
  -- The host calls again until we return nil.
  if is_done then
    return nil
  end
  is_done = true

  local words, seen = {}, {}
  for row = 1, game.height do
    for col = 1, game.width do
      for _, step in ipairs(DIRECTIONS) do
        local letters, r, c = "", row, col
        while game.board[r] and game.board[r][c] do
          letters = letters .. game.board[r][c]
          if game:is_word(letters) and not seen[letters] then
            seen[letters] = true
            table.insert(words, letters)
          end
          r, c = r + step[1], c + step[2]
        end
      end
    end
  end
  return words
end
