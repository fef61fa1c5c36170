-- Leans on the price of the word game's calls: it tries pairs and triples of letters at random.
function move(game)
  local function letter() return game.board[math.random(game.height)][math.random(game.width)] end
  local start, words = letter() .. letter(), {}
  while game:is_prefix(start) and #words < 20 do words[#words + 1] = start .. letter() end
  if os.clock() > 0.01 then return nil end
  return game:is_word(start) and start or words
end
