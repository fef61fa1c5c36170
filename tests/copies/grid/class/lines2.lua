local function rate(p, me)
  local score = 0
  local function line(r, c, dr, dc)
    local n = { [0] = 0, 0, 0 }
    for k = 0, 2 do
      local seat = p:at(r + k * dr, c + k * dc)
      n[seat] = n[seat] + 1
    end
    if n[0] < 3 and n[1] * n[2] == 0 then
      score = score + (n[me] > 0 and 1 or -1) * 10 ^ (2 - n[0])
    end
  end
  for k = 1, 3 do
    line(k, 1, 0, 1)
    line(1, k, 1, 0)
  end
  line(1, 1, 1, 1)
  line(1, 3, 1, -1)
  return score
end

function move(game)
  local top, pick = -1e9, nil
  for _, cell in ipairs(game.moves) do
    local p = game:position()
    p:play(cell)
    if rate(p, game.me) > top then top, pick = rate(p, game.me), cell end
  end
  return pick
end
