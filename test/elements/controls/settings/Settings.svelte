<script>
  let model = $state('large');
  let search = $state(true);
</script>

<ghost-select label="Model" value={model} onchange={(event) => (model = event.target.value)}>
  <option value="small">Small</option>
  <option value="large">Large</option>
</ghost-select>
<ghost-switch checked={search} onchange={(event) => (search = event.target.checked)}>Search</ghost-switch>
<button onclick={() => ([model, search] = ['large', true])}>Reset</button>
<output>{model} {search}</output>
