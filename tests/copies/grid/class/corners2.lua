local liked = { {2,2}, {1,1}, {3,3}, {1,3}, {3,1}, {1,2}, {2,1}, {2,3}, {3,2} }
function move(game)
  local block
  for i = 1, #game.moves do
    local m = game.moves[i]
    if game:wins(m) then return m end
    if game:wins(m, 3 - game.me) then block = m end
  end
  if block then return block end
  for _, p in ipairs(liked) do
    if game.board[p[1]][p[2]] == 0 then return p end
  end
end
