local function boards(p, who)
  local n = 0
  for i = 0, 8 do
    if p:board(i // 3 + 1, i % 3 + 1) == who then n = n + 1 end
  end
  return n
end

function move(game)
  local me, you = game.me, 3 - game.me
  local start = game:position()
  local quiet
  for _, m in ipairs(game.moves) do
    local p = start:copy()
    p:play(m)
    if boards(p, me) > boards(start, me) then return m end
    local gives = false
    for _, r in ipairs(p:moves()) do
      local q = p:copy()
      q:play(r)
      gives = gives or boards(q, you) > boards(p, you)
    end
    if not gives and not quiet then quiet = m end
  end
  return quiet or game.moves[1]
end
