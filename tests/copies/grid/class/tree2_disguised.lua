local function spawn(p, up, how, who)
  local t = { kids = {}, total = 0, count = 0 }
  t.up = up
  t.how = how
  t.who = who
  t.left = p:moves()
  return t
end
local WIDTH, spent = 1.5, 0

local function record(t, outcome)
  t.count = 1 + t.count
  spent = spent + 1
  if t.who == outcome then t.total = t.total + 1
  elseif -1 == outcome then t.total = t.total + 0.5 end
  if t.up ~= nil then record(t.up, outcome) end
end

local function favourite(t)
  local mark = -1
  local found = nil
  for k = 1, #t.kids do
    local kid = t.kids[k]
    local u = math.sqrt(math.log(t.count) / kid.count) * WIDTH + kid.total / kid.count
    if mark < u then found = kid; mark = u end
  end
  return found
end

function move(g)
  local origin = g:position()
  local top = spawn(origin)
  for _ = 1, 120 do
    local t = top
    local p = origin:copy()
    while #t.kids > 0 and #t.left == 0 do t = favourite(t); p:play(t.how) end
    if 0 < #t.left then
      local who = p:turn()
      local how = table.remove(t.left, math.random(1, #t.left))
      p:play(how)
      local kid = spawn(p, t, how, who)
      t.kids[#t.kids + 1] = kid
      t = kid
    end
    record(t, p:playout())
  end
  table.sort(top.kids, function(x, y) return y.count < x.count end)
  return top.kids[1].how
end
