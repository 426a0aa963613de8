<script lang="ts">
import { store } from './app'
import ChooseStep from './ChooseStep.svelte'
import { STEPS } from './order'
import ReceiptStep from './ReceiptStep.svelte'
import ReviewStep from './ReviewStep.svelte'
</script>

<main>
  <header>
    <h1 tabindex="-1">Order office supplies</h1>
    <ol class="steps">
      {#each STEPS as name (name)}
        <li aria-current={name === $store.step ? 'step' : undefined}>{name}</li>
      {/each}
    </ol>
  </header>
  {#if $store.receipt}
    <ReceiptStep receipt={$store.receipt} />
  {:else if $store.step === 'Review'}
    <ReviewStep />
  {:else if $store.form}
    <ChooseStep products={$store.form.products} />
  {/if}
  <p class="notice" role="status" data-tone={$store.notice?.tone}>{$store.notice?.text}</p>
</main>
